# Writes the files beside it: Rscript make.R. The S4 classes have the slots of Bioconductor's.
counts <- matrix(c(1:5, NA, 7:12), 3, dimnames = list(c("KIT", "MYC", "G\u00e8ne"), paste0("s", 1:4)))
samples <- data.frame(
  class = factor(c("ill", "well", "ill", "well"), c("well", "ill")),
  age = c(50, NA, 61.5, 47),
  row.names = colnames(counts)
)
genes <- data.frame(symbol = c("Kit", "Myc", "Gen"), row.names = rownames(counts))

saveRDS(counts, "matrix.rds", compress = "xz")
saveRDS(cbind(samples["class"], t(counts)), "frame.rds", version = 2)
saveRDS(Matrix::Matrix(counts * 1, sparse = TRUE), "sparse.rds", compress = FALSE)
shuffled <- samples[4:1, ]
save(counts, shuffled, file = "workspace.RData", compress = "bzip2")
saveRDS(list(X = t(counts), Y = as.character(samples$class)), "list.rds")
saveRDS(list(train = counts, test = counts), "two.rds")
saveRDS(function(x) x, "function.rds")
saveRDS(1:2e9, "endless.rds")

annotated <- setClass("AnnotatedDataFrame", representation(data = "data.frame"))
expression_set <- setClass(
  "ExpressionSet",
  representation(assayData = "environment", phenoData = "ANY", featureData = "ANY")
)
saveRDS(
  expression_set(
    assayData = list2env(list(se.exprs = counts * 0, exprs = counts), parent = emptyenv()),
    phenoData = annotated(data = samples),
    featureData = annotated(data = genes)
  ),
  "eset.rds"
)

frame <- setClass("DFrame", representation(rownames = "ANY", listData = "list"))
simple_list <- setClass("SimpleList", representation(listData = "list"))
assays <- setClass("SimpleAssays", representation(data = "ANY"))
experiment <- setClass(
  "SummarizedExperiment",
  representation(colData = "ANY", assays = "ANY", NAMES = "ANY", elementMetadata = "ANY")
)
saveRDS(
  experiment(
    colData = frame(rownames = rownames(samples), listData = as.list(samples)),
    assays = assays(data = simple_list(listData = list(tpm = counts / 2, counts = unname(counts)))),
    NAMES = rownames(counts),
    elementMetadata = frame(rownames = NULL, listData = as.list(genes))
  ),
  "experiment.rds"
)
