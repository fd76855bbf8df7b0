"""The project file: schema, migrations, reading and writing."""
