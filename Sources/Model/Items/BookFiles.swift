import Support
import TextTools

/// Changing which files a book has. It keeps one of each format, and a main one as long as it has any.
extension Item {
    package func file(ofFormat format: FileFormat) -> ItemFile? { files.first { $0.format == format } }

    package func hasFileOnDisk(ofFormat format: FileFormat) -> Bool { file(ofFormat: format)?.path.exists == true }

    /// The file of that format, or a failure that names the formats which the book has.
    package func existingFile(ofFormat format: FileFormat, to action: String) throws(Failure) -> ItemFile {
        if let file = file(ofFormat: format) { return file }
        let names = files.map(\.format.name)
        throw Failure(
            .notFound, action, because: "it has no file in the format \(format.name.quoted)",
            remedy: names.isEmpty
                ? "Give it a file with `edit \(id) --file PATH`." : "Its formats: \(names.listed()).")
    }

    /// The first becomes the main one.
    package mutating func setFiles(_ files: [ItemFile]) {
        mainFile = files.first
        book?.otherFiles = files.dropFirst().sorted { $0.format.name < $1.format.name }
    }

    /// Puts a file in the place of the one of that format, or else beside the others.
    package mutating func put(_ file: ItemFile, replacing format: FileFormat? = nil) {
        var all = files
        if let position = all.firstIndex(where: { $0.format == format ?? file.format }) {
            all[position] = file
        } else {
            all.append(file)
        }
        setFiles(all)
    }

    package mutating func makeMain(_ format: FileFormat) {
        setFiles(files.filter { $0.format == format } + files.filter { $0.format != format })
    }

    package mutating func removeFile(ofFormat format: FileFormat) {
        let wasMain = mainFile?.format == format
        setFiles(files.filter { $0.format != format })
        if wasMain { chooseMainFile() }
    }

    /// As for a book that arrives: by the order of the formats, among the files that could be inspected.
    package mutating func chooseMainFile() {
        func rank(_ file: ItemFile) -> (Int, Int) {
            (file.hash == nil ? 1 : 0, FileFormat.readable.firstIndex(of: file.format) ?? .max)
        }
        if let first = files.min(by: { rank($0) < rank($1) }) { makeMain(first.format) }
    }

    /// The file whose own title and authors are likeliest to be right.
    package var bestDescribedFile: ItemFile? { files.min { $0.format.describesBetter(than: $1.format) } }
}

extension FileFormat {
    /// A person fills in the metadata of the first five. That of the others is mostly guessed from their text.
    private static let byTrust: [FileFormat] = [epub, azw3, mobi, fb2, cbz, pdf, djvu, html, markdown, text]

    package func describesBetter(than other: FileFormat) -> Bool {
        Self.byTrust.firstIndex(of: self) ?? .max < Self.byTrust.firstIndex(of: other) ?? .max
    }
}

extension ItemFile {
    /// For a copy. It is the format's, whatever the original is called.
    package var fileExtension: String {
        format == .fb2 && ["zip", "fbz"].contains(path.fileExtension) ? "fbz" : format.name.fileName
    }
}
