//! Pure, seeded models.
