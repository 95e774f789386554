//! Shared drivers for the workspace's integration tests.
