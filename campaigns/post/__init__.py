"""Play by post: quiet hours and away dates, notices by mail and push, nudges, and the next evening."""
