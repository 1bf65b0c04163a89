"""What Discord lets the bot and each member do: permissions, who can see a channel, and which servers are up."""
