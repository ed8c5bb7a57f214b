# cv.glmnet's lasso for survival times or amounts. Usage: glmnet_outcomes.R FOLDER ROWS COLUMNS FAMILY
#
# FOLDER/data holds the rows as little-endian doubles, each followed by its amount or time, its
# event, its patient's number, and its test fold in each repeat. For each repeat and fold,
# FOLDER/answers gets the CPU seconds of the fit, the number of features kept, and the test rows'
# linear predictions.
suppressMessages(library(glmnet))

arguments <- commandArgs(trailingOnly = TRUE)
file <- file.path(arguments[1], "data")
n_columns <- as.integer(arguments[3])
table <- matrix(readBin(file, "double", file.size(file) / 8), as.integer(arguments[2]), byrow = TRUE)
value <- table[, n_columns + 1]
event <- table[, n_columns + 2]
patient <- table[, n_columns + 3]
repeats <- table[, -seq_len(n_columns + 3), drop = FALSE]
is_cox <- arguments[4] == "cox"

answer <- function(is_test) {
  x <- table[, seq_len(n_columns)]
  gaps <- which(is.na(x), arr.ind = TRUE)
  x[gaps] <- colMeans(x[!is_test, ], na.rm = TRUE)[gaps[, 2]]
  rows <- which(!is_test)
  patients <- unique(patient[rows[order(event[rows], runif(length(rows)))]])
  inner <- match(patient[rows], patients) %% 5 + 1
  training <- x[rows, ]
  # glmnet refuses a time of 0, so the earliest times are moved just past it.
  y <- if (is_cox) survival::Surv(pmax(value[rows], min(value[value > 0]) / 2), event[rows]) else value[rows]
  path <- if (is_cox) list(nlambda = 25, lambda.min.ratio = 0.15) else list(nlambda = 50)
  given <- list(quote(training), y, foldid = inner, family = arguments[4])
  seconds <- system.time(fit <- suppressWarnings(do.call(cv.glmnet, c(given, path))), gcFirst = FALSE)
  c(sum(seconds[1:2]), fit$nzero[fit$index["min", 1]], predict(fit, x[is_test, ], s = "lambda.min"))
}

set.seed(0)
invisible(answer(repeats[, 1] == 0))  # so that loading code is not timed
answers <- lapply(seq_len(ncol(repeats)), function(run) {
  lapply(sort(unique(repeats[, run])), function(fold) answer(repeats[, run] == fold))
})
writeBin(as.double(unlist(answers)), file.path(arguments[1], "answers"))
