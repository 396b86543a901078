"""What the tests of profiles and badges share."""

# A part of the walk over every screen, from the rankings' help back to the rankings.
PROFILE_WALK = [
    ("qp", "title.people"), ("?", None), ("q1\r", "profile.since"), ("?", None), ("qq", "club.rating"),
]  # fmt: skip
