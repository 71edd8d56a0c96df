"""What an expedition can find and meet. All of it is this project's own."""
