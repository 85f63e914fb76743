import Importing
import LibraryStore
import Maintenance
import Model
import Search
import Support

/// Lends the doctor the importer and the indexer, which stand beside it and which it therefore cannot import.
struct DerivedDataCare: DerivedData {
    let index: IndexAccess
    let progress: Progress.Handler

    func importAgain(_ file: Path, into library: Library) throws -> Problem? {
        try Importer(library: library).refresh([file]).problems.first
    }

    func checkIndex(of library: Library) throws -> IndexCondition {
        let documents: [String: PageIndex.Document]
        let behind: [String: [Int]]
        do {
            if library.folder.isWritable { try index.existing()?.verify() }
            documents = try index.existing()?.documents() ?? [:]
            behind = try index.existing()?.pagesBehind(library) ?? [:]
        } catch let failure as Failure {
            throw try index.diagnosed(failure)
        }
        let files: [ItemFile] = try library.bookFiles().map(\.file)
        return IndexCondition(
            waiting: Indexer.pending(
                among: files, documents: documents.filter { behind[$0.key] == nil }),
            failures: files.compactMap { file in
                file.hash.flatMap { documents[$0]?.failure }.map { (file.path, $0) }
            })
    }

    func updateIndex(of library: Library, after damage: Failure?) throws {
        if let damage { try index.discard(after: damage) }
        let report = try index.repairing { pages in
            if damage != nil { try pages.verify() }
            return try Indexer(library: library, index: pages).run(progress: progress)
        }
        if let shortage = report.shortage { throw shortage }
        if report.wasInterrupted { throw Failure.cancelled }
    }
}
