"""What every way of playing shares."""
