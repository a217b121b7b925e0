"""Questions put to a finished analysis under the user's choices. The slow ones are Requests."""
