"""The Kỳ Quán server. Every module here is internal: `docs/api.md` names what is public."""
