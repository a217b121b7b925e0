"""Fields that the wizard, the model panel and the dialogs share."""
