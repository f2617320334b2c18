"""What the end-to-end tests share. None of it uses the converter's code."""
