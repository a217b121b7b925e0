"""What a trained model relies on, found by trying it on changed rows."""
