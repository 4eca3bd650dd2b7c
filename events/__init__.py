"""What can happen in a campaign, and how it is stored."""
