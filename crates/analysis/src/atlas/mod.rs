//! The strategy atlas: questions that the records of any run can answer, each with a picture.
