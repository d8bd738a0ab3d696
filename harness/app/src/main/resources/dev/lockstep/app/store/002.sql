-- Names the positions of every array of scores, in the tables run and epoch. A name takes the next position when it is
-- first stored, and keeps it. An array holds NULL, or ends early, where it has no such score.
-- The first nine names are the fixed order of format 1, so no stored row has to change.

CREATE TABLE IF NOT EXISTS score_name (
    position INTEGER PRIMARY KEY,
    name VARCHAR NOT NULL
);

MERGE INTO score_name VALUES
    (0, 'train_loss'), (1, 'train_accuracy'), (2, 'train_balanced_accuracy'),
    (3, 'test_loss'), (4, 'test_accuracy'), (5, 'test_balanced_accuracy'),
    (6, 'validation_loss'), (7, 'validation_accuracy'), (8, 'validation_balanced_accuracy');
