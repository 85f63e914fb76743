import Documents
import Model
import Support
import TextTools

extension OpenBook {
    package static let resolutions: ClosedRange<Int> = 10...2400

    /// Writes PNG files and returns their paths. Unless `overwrites`, nothing is written if any of them exists.
    /// - Parameters:
    ///   - output: A `.png` file for one page, or a folder.
    ///   - isPlain: Leave out the highlights.
    ///   - warning: Told of highlights that cannot be drawn.
    package func render(
        _ pages: ClosedRange<Int>, to output: Path, dpi: Int, overwrites: Bool, isPlain: Bool = false,
        warning: (Failure) -> Void = { _ in }, progress: Progress.Handler = { _ in }
    ) throws -> [Path] {
        try requireFixedPages()
        let files = try files(for: pages, in: output.absolute)
        if !overwrites, let taken = files.first(where: \.exists) { throw Failure.exists(taken) }
        try files.first?.parent.createFolder()
        let parts: [Int: [PagePart]] = isPlain ? [:] : try partsToDraw(warning: warning)
        for (page, file) in zip(pages, files) {
            progress(Progress("Rendering", done: page - pages.lowerBound, of: pages.count))
            let marks: PageMarks = try marks(for: parts[page] ?? [], warning: warning)
            try reader.render(page: page, of: source, dpi: dpi, marks: marks, to: file)
        }
        return files
    }

    private func requireFixedPages() throws(Failure) {
        guard !format.hasFixedPages else { return }
        let fixed = item.files.first { $0.format.hasFixedPages }?.format
        throw Failure(
            .invalid, "render \(item.title.quoted)", because: "its \(format) file has no fixed pages",
            remedy: fixed.map { "Add --format \($0.name) to render its \($0) file." }
                ?? "`read \(operands())` shows its text, and `view \(operands())` its pictures.")
    }

    private func files(for pages: ClosedRange<Int>, in output: Path) throws(Failure) -> [Path] {
        guard output.fileExtension == "png", !output.isFolder else {
            let stem = Words.of(item.title).joined(separator: "-").fileName.nonEmpty ?? "book-\(item.id)"
            return pages.map { output.appending("\(stem)-p\($0.zeroPadded(to: String(pageCount).count)).png") }
        }
        guard pages.count == 1 else {
            throw Failure(
                .usage, "write \(pages.count) pages to \(output.name)", because: "a PNG file holds one page",
                remedy: "Give --output a folder.")
        }
        return [output]
    }
}
