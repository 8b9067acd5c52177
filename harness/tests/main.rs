//! Every test, in one binary so that they link once.
