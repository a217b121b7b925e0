"""The logistic family: models whose log-odds are a weighted sum of terms."""
