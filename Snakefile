include: "workflow/Snakefile"


rule study:
    input:
        rules.all.input,
    default_target: True
