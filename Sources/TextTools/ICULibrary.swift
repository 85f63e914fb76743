import CICU

/// ICU is loaded on first use, and the program ends with a message if that fails.
package enum ICULibrary {
    /// For a process that must not end later: one that may then have no descriptor to spare, or changes the terminal.
    package static func loadNow() { shelf_load_icu() }
}
