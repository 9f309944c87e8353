"""What the hosts that have threads share: queues for jobs, the camera pump and the voice."""
