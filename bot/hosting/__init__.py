"""What whoever hosts the bot is told of its connection to Discord."""
