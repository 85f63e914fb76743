import CPoppler
import Glibc
import Support

/// A page's picture as rows of red, green and blue bytes, from the top.
struct Bitmap: PagePicture {
    let size: PictureSize
    private var bytes: [UInt8]

    /// - Parameter draw: Is given white pixels.
    init(size: PictureSize, draw: (UnsafeMutableRawPointer) -> Void) {
        self.size = size
        let count = size.width * size.height * 3
        bytes = [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
            guard let start = buffer.baseAddress else { return }
            memset(start, 0xFF, count)
            draw(start)
            filled = count
        }
    }

    var greyLevels: [UInt8] {
        bytes.withUnsafeBytes { Self.greyLevels(of: $0.baseAddress, size: size, bytesPerPixel: 3) }
    }

    /// Green counts double. It stands between red and blue in whichever order those are.
    static func greyLevels(of pixels: UnsafeRawPointer?, size: PictureSize, bytesPerPixel: Int) -> [UInt8] {
        [UInt8](unsafeUninitializedCapacity: size.width * size.height) { buffer, filled in
            guard var pixel = pixels?.assumingMemoryBound(to: UInt8.self), var level = buffer.baseAddress else {
                return
            }
            filled = size.width * size.height
            let end = level + filled
            while level < end {
                level.pointee = pixel[0] &>> 2 &+ pixel[1] &>> 1 &+ pixel[2] &>> 2
                level += 1
                pixel += bytesPerPixel
            }
        }
    }

    mutating func paint(_ marks: [PageMarks.Addition]) {
        bytes.withUnsafeMutableBufferPointer { [size] buffer in
            if let pixels = buffer.baseAddress { marks.paint(on: pixels, size: size) { [$0.red, $0.green, $0.blue] } }
        }
    }

    func writePNG(to file: Path) throws(Failure) {
        let png = try LazyLibrary(
            PNGFunctions(), named: "libpng", package: "libpng16-16", toRead: file, load: shelf_load_png)
        var image = shelf_fast_png_image(UInt32(size.width), UInt32(size.height), 0)
        errno = 0
        guard file.withCString({ png.png_image_write_to_file(&image, $0, 0, bytes, 0, nil) }) != 0 else {
            throw Failure("write \(file)", errno: errno == 0 ? EIO : errno)
        }
    }
}
