"""What a fitted model has to show: the views of the Model tab."""
