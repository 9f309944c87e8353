"""What the hosts that have threads share: lanes for jobs, the camera pump and the voice."""
