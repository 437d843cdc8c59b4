# yaml-language-server: $schema=../../schemas/mod.json
extends: orchard-memo
name: "Orchard: Easy"
description: A longer way for the crow, for the youngest players.
version: "1.0"
order: 5

options: {crow_steps: 13}
