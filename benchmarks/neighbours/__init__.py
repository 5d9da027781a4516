"""What one tenant feels while another caller abuses the service."""
