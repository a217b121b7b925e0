"""The side panel: the data, the candidates, how they are validated, and Run."""
