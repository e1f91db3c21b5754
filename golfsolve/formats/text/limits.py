"""The most that a reader takes. Each limit is far above real use and is checked before the work is done."""

MAX_LINE_LENGTH = 100_000
MAX_JSON_LENGTH = 64_000_000
MAX_HEAD_LINES = 200  # The lines searched for a header, or for the first deal.
MAX_ID_LENGTH = 1_000
MAX_SEED_DIGITS = 100  # Room for a user's own dealer with 256-bit seeds.
MAX_TOML_LENGTH = 1_000_000
MAX_TOML_NESTING = 16
MAX_KEY_PARTS = 8  # Of a dotted TOML key.
