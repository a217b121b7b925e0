"""The views of one candidate's performance, a file for each subject."""
