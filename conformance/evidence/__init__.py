"""What the site cites as proof that the suite passes right implementations, and no wrong one."""
