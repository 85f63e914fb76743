import LibraryStore
import Model
import Support

/// What the doctor needs in order to check and mend all that is worked out from the books' files.
package protocol DerivedData {
    /// Returns what was wrong with the file, if anything.
    func importAgain(_ file: Path, into library: Library) throws -> Problem?
    /// Throws if the page index is damaged, or cannot be read.
    func checkIndex(of library: Library) throws -> IndexCondition
    /// - Parameter damage: The damage that `checkIndex` found, if any.
    func updateIndex(of library: Library, after damage: Failure?) throws
}

package struct IndexCondition {
    let waiting: [ItemFile]
    let failures: [(file: Path, reason: String)]

    package init(waiting: [ItemFile], failures: [(file: Path, reason: String)]) {
        self.waiting = waiting
        self.failures = failures
    }
}
