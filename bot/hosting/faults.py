"""Why Discord could not be used, and what to do about it. No sentence quotes a request, which could hold the token."""

import ssl

import aiohttp
import discord

from bot.client.command_sync import Rejected

OF_DISCORD = (discord.DiscordException, Rejected, aiohttp.ClientError, OSError)

_BAD_TOKEN = "Discord rejected the bot token: reset it in the Developer Portal, and use the new one."


def explained(error: BaseException) -> str:
    match error:
        case discord.LoginFailure() | discord.ConnectionClosed(code=4004) | discord.HTTPException(status=401):
            return _BAD_TOKEN
        case discord.ConnectionClosed():
            return f"Discord's gateway closed the connection with code {error.code}: upgrade Corpsman, and try again."
        case Rejected():
            return f"Discord rejected the bot's commands: {error}"
        case aiohttp.ClientConnectorCertificateError() | ssl.SSLCertVerificationError():
            return (
                "Discord's certificate is not trusted here: check this machine's clock, and install its root "
                "certificates (ca-certificates, or Install Certificates.command on macOS). Behind a proxy that "
                "inspects traffic, set SSL_CERT_FILE to the proxy's certificate."
            )
        case discord.HTTPException(status=403 | 429) if error.status == 429 or "Via" not in error.response.headers:
            # discord.py waits out any ordinary 429, and only an answer from Discord itself has that header.
            return (
                "Cloudflare has banned this machine's address from Discord, which usually lasts an hour: stop every "
                "bot that shares the address and wait, or move to a host with an address of its own."
            )
        case discord.GatewayNotFound() | discord.DiscordServerError():
            return "Discord is having an outage: see discordstatus.com, and try again later."
        case discord.HTTPException():
            return f"Discord refused a request, with status {error.status} and code {error.code}: try again later."
        case aiohttp.ClientConnectorDNSError():
            return "Discord cannot be reached, since its name was not found: check this machine's DNS settings."
    return f"Discord cannot be reached ({type(error).__name__}): check the network and any firewall, and try again."


def in_application(application: discord.AppInfo) -> str:
    """The setting with which no command would ever reach the bot, if there is one."""
    if not application.interactions_endpoint_url:
        return ""
    return (
        "Discord sends every command to the application's Interactions Endpoint URL, and none to the bot: "
        "clear that box under General Information in the Developer Portal."
    )
