"""An exact, fast Golf solitaire solver and difficulty rater."""
