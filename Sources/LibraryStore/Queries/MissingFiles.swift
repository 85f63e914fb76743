import Database
import Glibc
import Model
import Support

extension Library {
    func itemsWithMissingFiles() throws -> IDSet {
        var files = MissingFiles(in: folder)
        try database.forEach("SELECT item, path FROM file ORDER BY path") { try files.add($0.buffer(1), of: $0.int(0)) }
        try files.settle()
        return files.items
    }
}

/// Finds the files that are not there, a folder at a time. A listing only ever vouches for a file: one that it does not
/// show is asked for by name, since its folder may be unreadable or may ignore case.
struct MissingFiles {
    /// For fewer files it is quicker to ask for each.
    private static let fewestToList: Int = 12
    /// How many entries of a folder are read for each file that is wanted of it, before that stops paying.
    private static let entriesForEach: Int = 4
    private static let slash: UInt8 = UInt8(ascii: "/")

    private(set) var items: IDSet = IDSet()
    private let library: LibraryFolder
    /// That of the waiting files, as stored, with its last slash.
    private var folder: [UInt8] = []
    private var waiting: [(item: Int, name: Range<Int>)] = []
    private var names: [UInt8] = []
    /// The last folder that was found to be gone, in the same form.
    private var gone: [UInt8]?

    init(in library: LibraryFolder) { self.library = library }

    /// Twice as quick as asking for its status.
    static func isThere(_ path: Path) -> Bool { path.withCString { access($0, F_OK) } == 0 }

    /// - Parameter path: As stored. They come in order, so a folder's files come together.
    mutating func add(_ path: UnsafeRawBufferPointer, of item: Int) throws {
        let start: Int = path.lastIndex(of: Self.slash).map { $0 + 1 } ?? 0
        if start != folder.count || !(path.baseAddress.map { memcmp($0, folder, start) == 0 } ?? true) {
            try settle()
            folder = Array(path[..<start])
        }
        waiting.append((item, names.count..<names.count + path.count - start))
        names.append(contentsOf: UnsafeRawBufferPointer(rebasing: path[start...]))
    }

    /// Looks for the files that are waiting.
    mutating func settle() throws {
        try Cancellation.check()
        let listed: IDSet = waiting.count < Self.fewestToList || isFolderGone ? IDSet() : listedPositions()
        var isFirstLoss: Bool = true
        for (position, file) in waiting.enumerated() where !listed.contains(position) {
            if !isFolderGone {
                if Self.isThere(path(folder + names[file.name])) { continue }
                if isFirstLoss { gone = highestGoneFolder() }
                isFirstLoss = false
            }
            items.insert(file.item)
        }
        waiting.removeAll(keepingCapacity: true)
        names.removeAll(keepingCapacity: true)
    }

    private var isFolderGone: Bool { gone.map { folder.starts(with: $0) } ?? false }

    private func path(_ stored: [UInt8]) -> Path { library.path(stored: String(decoding: stored, as: UTF8.self)) }

    private func highestGoneFolder() -> [UInt8]? {
        var highest: [UInt8]?
        for end in folder.indices.reversed() where folder[end] == Self.slash {
            if Self.isThere(path(Array(folder[...end]))) { break }
            highest = Array(folder[...end])
        }
        return highest
    }

    /// Those of the waiting files that their folder lists. A link is not among them, since it may lead nowhere.
    private func listedPositions() -> IDSet {
        var listed = IDSet()
        guard let listing = path(folder).withCString({ access($0, X_OK) == 0 ? opendir($0) : nil }) else {
            return listed
        }
        defer { closedir(listing) }
        let nameOffset: Int = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
        let typeOffset: Int = MemoryLayout<dirent>.offset(of: \.d_type) ?? 0
        names.withUnsafeBytes { names in
            var positions: [Int: Int] = Dictionary(minimumCapacity: waiting.count)
            for (position, file) in waiting.enumerated() { positions[Self.hash(names[file.name])] = position }
            for _ in 0..<waiting.count * Self.entriesForEach {
                guard let entry = UnsafeRawPointer(readdir(listing)) else { break }
                guard entry.load(fromByteOffset: typeOffset, as: UInt8.self) == DT_REG else { continue }
                let start: UnsafeRawPointer = entry + nameOffset
                let name = UnsafeRawBufferPointer(
                    start: start, count: strlen(start.assumingMemoryBound(to: CChar.self)))
                if let position = positions[Self.hash(name[...])], names[waiting[position].name].elementsEqual(name) {
                    listed.insert(position)
                }
            }
        }
        return listed
    }

    private static func hash(_ name: Slice<UnsafeRawBufferPointer>) -> Int { name.reduce(0) { $0 &* 257 &+ Int($1) } }
}
