# cv.glmnet on given outer folds. Usage: glmnet.R FOLDER ROWS COLUMNS ALPHA
#
# FOLDER/data holds the rows as little-endian doubles, each followed by its class number and by its
# test fold in each repeat. For each repeat and fold, FOLDER/answers gets the CPU seconds of the
# fit, the number of features kept, and the test rows' class probabilities.
suppressMessages(library(glmnet))

arguments <- commandArgs(trailingOnly = TRUE)
file <- file.path(arguments[1], "data")
n_rows <- as.integer(arguments[2])
n_columns <- as.integer(arguments[3])
table <- matrix(readBin(file, "double", file.size(file) / 8), n_rows, byrow = TRUE)
y <- factor(table[, n_columns + 1])
repeats <- table[, -seq_len(n_columns + 1), drop = FALSE]
is_binary <- nlevels(y) == 2

filled <- function(x, is_test) {
  means <- colMeans(x[!is_test, ], na.rm = TRUE)
  means[is.nan(means)] <- 0
  gaps <- which(is.na(x), arr.ind = TRUE)
  x[gaps] <- means[gaps[, 2]]
  x
}

answer <- function(is_test) {
  x <- filled(table[, seq_len(n_columns)], is_test)
  rows <- which(!is_test)
  # glmnet refuses an inner fold with one sample of a class, so those come twice, at half weight.
  scarce <- rows[tabulate(y[rows])[y[rows]] < 3]
  rows <- c(rows, scarce)
  weights <- ifelse(rows %in% scarce, 0.5, 1)
  inner <- integer(length(rows))
  inner[order(y[rows], runif(length(rows)))] <- rep_len(1:5, length(rows))
  training <- x[rows, ]
  seconds <- system.time(fit <- suppressWarnings(cv.glmnet(
    training, y[rows], weights = weights, foldid = inner, alpha = as.numeric(arguments[4]),
    family = if (is_binary) "binomial" else "multinomial", type.multinomial = "grouped",
    nlambda = 50
  )), gcFirst = FALSE)
  p <- drop(predict(fit, x[is_test, ], s = "lambda.min", type = "response"))
  if (is_binary) p <- cbind(1 - p, p)
  c(sum(seconds[1:2]), fit$nzero[fit$index["min", 1]], t(p))
}

set.seed(0)
invisible(answer(repeats[, 1] == 0))  # so that loading code is not timed
answers <- lapply(seq_len(ncol(repeats)), function(run) {
  lapply(sort(unique(repeats[, run])), function(fold) answer(repeats[, run] == fold))
})
writeBin(as.double(unlist(answers)), file.path(arguments[1], "answers"))
