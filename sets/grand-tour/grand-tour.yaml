# yaml-language-server: $schema=../../schemas/mod.json
extends: plains-walker
name: Grand Tour
description: All three park sets on a larger grid, with drafted abilities.
version: "1.0"
order: 8

options: {rows: 4, columns: 4}
tiles: [plains-walker, tidewater, high-country]
draft: [plains-walker, tidewater, high-country]
