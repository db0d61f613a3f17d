# The line protocol around R's dbscan package, or around fpc if that is the argument.
#   refdbscan crosscheck --noise-label 0 -- Rscript adapter.R
cluster <- if (identical(commandArgs(TRUE), "fpc")) fpc::dbscan else dbscan::dbscan
reply <- function(...) { cat("@refdbscan", ..., "\n"); flush(stdout()) }

input <- file("stdin", "r")
invisible(readLines(input, 1))  # the greeting
reply("ready 1 hex")            # R can misread the last bit of a decimal
while (length(line <- readLines(input, 1))) {
  head <- strsplit(line, " ")[[1]]
  n <- as.integer(head[3])
  values <- as.numeric(unlist(strsplit(readLines(input, n), " ")))
  points <- matrix(values, nrow = n, ncol = as.integer(head[4]), byrow = TRUE)
  tryCatch({
    labels <- cluster(points, as.numeric(head[5]), as.integer(head[6]))$cluster
    reply(head[2], "labels", as.integer(labels))
  }, error = function(e) reply(head[2], "refused", gsub("\n", " ", conditionMessage(e))))
}
