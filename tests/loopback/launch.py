"""`python -m tests.loopback.launch PORT MODULE ARGS...` runs a module's main() with Discord at that port."""

import importlib
import os
import sys

import discord
import yarl


def launch(port, module, *arguments):
    # Both, or a reconnect would go to the real gateway.
    scheme = "https" if os.environ.get("LOOPBACK_TLS") else "http"
    discord.http.Route.BASE = f"{scheme}://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
    sys.exit(importlib.import_module(module).main(list(arguments)))


if __name__ == "__main__":
    launch(*sys.argv[1:])
