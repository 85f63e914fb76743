import CICU

/// ICU is loaded on first use, and the program ends with a message if that fails.
package enum ICULibrary {
    /// For a process that keeps running, which must not end later because it has no descriptor to spare just then.
    package static func loadNow() { shelf_load_icu() }
}
