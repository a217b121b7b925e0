"""The answers that an ordinary table implies: its outcome, positive class, patient and predictors."""
