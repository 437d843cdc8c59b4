"""Opens packs: zip files that hold a mod. Nothing in one is trusted."""
