"""Run by Alembic. The server hands it a connection that is already in a transaction."""

from alembic import context

from kyquan.db.database import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    render_as_batch=True,  # SQLite can alter a table only by copying it
)
context.run_migrations()
