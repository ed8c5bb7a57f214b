# Times one of praznik's searches for 50 features. launch.py gives the protocol.
arguments <- commandArgs(trailingOnly = TRUE)
search <- getExportedValue("praznik", arguments[1])
rows <- as.integer(arguments[3])
columns <- as.integer(arguments[4])
budget <- as.numeric(arguments[5])

cells <- readBin(arguments[2], "double", rows * (columns + 1), endian = "little")
table <- matrix(as.integer(cells), rows, byrow = TRUE)
# Factors are the form that praznik takes fastest. Making them is not timed.
X <- list2DF(lapply(seq_len(columns), function(column) as.factor(table[, column])))
names(X) <- seq_len(columns)
y <- as.factor(table[, columns + 1])

# R's clock counts milliseconds, so a quick search is timed several calls at a time.
cpu_seconds <- function(calls) {
  spent <- system.time(for (call in seq_len(calls)) answer <<- search(X, y, 50, threads = 1))
  spent[["user.self"]] + spent[["sys.self"]]
}
first <- cpu_seconds(1)
calls <- ceiling(0.1 / max(first, 0.001))
runs <- if (calls == 1) first else c()
while (sum(runs) < budget) runs <- c(runs, cpu_seconds(calls))
cat(min(runs) / calls, answer$selection - 1, sep = "\n")
