jumps <- data.frame(end = c(22, 26), start = c(3, 47))
