"""What is stored. A change here must still read every record that a release wrote."""
