"""What the printed formats share: measuring blocks, and fitting them to pages."""
