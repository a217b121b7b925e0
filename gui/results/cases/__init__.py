"""The Cases tab: the rows that the results were measured on."""
