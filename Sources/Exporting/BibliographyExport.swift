import Formats
import LibraryStore
import Model
import Support
import TextTools

extension Library {
    /// The citation key of each of these books, by its id. One that has none gets it now, for good.
    /// Call it outside a `snapshot`, since it may write.
    package func citationKeys(of ids: [Int]) throws -> [Int: String] {
        try citationKeys(of: ids, proposing: CitationKey.proposed)
    }

    /// What to tell the user after `citationKeys`, if some of those could not be kept.
    package func noticeOfProvisionalKeys(of ids: [Int]) throws -> String? {
        guard !keepsCitationKeys, try ids.contains(where: { try citationKeys(ofBook: $0).isEmpty }) else { return nil }
        return "The library cannot be written to, so new citation keys are not kept, and may differ once it changes."
    }
}

/// Books as BibTeX or CSL JSON, in the order of their keys.
struct BibliographyExport {
    let library: Library
    let writer: BibliographyWriter

    /// Returns how many there were.
    func write(_ ids: [Int], to file: Descriptor, progress: Progress.Handler) throws -> Int {
        progress(Progress("Giving out keys"))
        let keys: [Int: String] = try library.citationKeys(of: ids)
        let sorted: [Int] = keys.map { (key: $1.lowercased(), id: $0) }.sorted { $0.key < $1.key }.map(\.id)
        var pending: [UInt8] = Array(writer.frame.opening.utf8)
        var count: Int = 0
        try library.snapshot {
            try library.forEachItem(sorted) { book in
                progress(Progress("Writing entries", done: count, of: sorted.count))
                let all: [String] = try library.citationKeys(ofBook: book.id).nonEmpty ?? [keys[book.id] ?? ""]
                pending += ((count == 0 ? "" : writer.frame.separator) + writer.entry(for: book, keys: all)).utf8
                count += 1
                guard pending.count > 1 << 18 else { return }
                try file.write(pending)
                pending.removeAll(keepingCapacity: true)
            }
        }
        try file.write(pending + writer.frame.closing.utf8)
        return count
    }
}
