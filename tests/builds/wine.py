"""A plugin for pytest that marks, as skipped, the tests that cannot apply under Wine."""
import pytest

# Files, functions, or single cases of a function.
NOT_THERE = {
    "Windows has no /dev, and none of Unix's named pipes": [
        "test_pipes_give_what_files_do", "test_a_folder_keeps_its_tree",
        "test_pipes_and_devices_are_written_through", "test_an_input_that_shrinks_while_it_is_read",
        "test_paths_in_a_pipe_start_at_the_working_folder",
        "test_a_named_pipe_loses_no_image_in_silence"],
    "Windows has none of Unix's signals; test_windows.py has Ctrl-C": [
        "test_a_signal_in_mid_write", "test_a_signal_in_a_busy_batch_leaves_only_whole_files",
        "test_a_reader_that_has_gone"],
    "Windows has none of Unix's modes and resource limits": [
        "test_modes", "test_folders_that_are_shut", "test_a_failed_write_keeps_the_old_output",
        "test_an_edge_that_is_in_doubt_to_the_last_row_holds_no_image", "test_limits.py"],
    "Windows allows no such name": [
        "test_batch.py::test_json", "test_diff_folders.py::test_names_stay_text",
        "test_names_are_escaped[a:b-make]", "test_names_are_escaped[a:b-ninja -v]",
        "test_page_name_stays_text", "test_page_name_that_libgdx_cannot_hold_is_refused",
        *(f"test_a_name_that_they_cannot_read_is_refused[{name}.png]"
          for name in (r"a\nb", "a*", r"a\\b")),
        *(f"test_any_name_stays_text_and_its_command_runs[{name}.png]"
          for name in ("<i>\"x' $(y)", r"a\nb\r\t\\", r"latin\udce9", "<script><!--&amp;"))],
    "Wine does not show Unix's symbolic links as links": [
        "test_links_are_followed", "test_prune_deletes_nothing_outside_expected",
        "test_refused_before_anything_is_written[a.png b.png -o twins/-would be written for both]",
        "test_linked_folders_are_compared_without_loops_and_never_pruned"],
    "a disk that ignores case finds ART.PNG as it is spelt, and the output is named so": [
        "test_atlas_as_people_save_it"],
    "Wine's console redraws the screen with escape sequences of its own": [
        "test_no_image_goes_to_a_terminal[env1-False]",
        "test_no_image_goes_to_a_terminal[env2-False]", "test_progress_on_a_terminal[flags0-True]"],
    "Wine itself hangs without standard descriptors": [
        "test_closed_descriptors_do_not_become_files"],
    "Wine cannot identify a file that a Unix shell has opened; test_windows.py uses cmd.exe": [
        "test_redirections_count_as_files"],
    "CELBAKE is a script here, which cannot be copied away from the tuner": [
        "test_only_the_tuner_loads_the_server_library"],
    "faults are injected into Linux's C library": ["test_faults.py"],
}


def pytest_collection_modifyitems(items):
    for item in items:
        names = {item.path.name, item.originalname, item.name, f"{item.path.name}::{item.name}"}
        for reason, tests in NOT_THERE.items():
            if names & set(tests):
                item.add_marker(pytest.mark.skip(reason=reason))
