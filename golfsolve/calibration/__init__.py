"""From a log of real games to the difficulty limits that suit its players."""
