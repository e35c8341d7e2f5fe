"""An event in the forms that leave the hall. None is told who asks, so all are public."""
