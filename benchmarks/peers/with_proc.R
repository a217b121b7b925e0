# Rscript with_proc.R roc|bootstrap FILE. Prints the seconds that the work took, then its result.
suppressMessages(library(pROC))
arguments <- commandArgs(trailingOnly = TRUE)
rows <- read.csv(arguments[2])
curve <- function() roc(rows$truth, rows$score, levels = c(0, 1), direction = "<")
set.seed(1)
seconds <- system.time(
  if (arguments[1] == "roc") {
    r <- curve()
    result <- c(auc(r), sqrt(var(r)), coords(r, "best")$threshold[1])
  } else {
    bounds <- ci.coords(curve(), "best", ret = "threshold", best.policy = "random", boot.n = 2000,
                        progress = "none")$threshold
    result <- bounds[c(1, 3)]
  }
)[["elapsed"]]
cat(seconds, format(result, digits = 10))
