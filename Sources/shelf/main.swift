import Documents
import Support

if Environment.arguments.first == PDFWorker.argument { PDFWorker.run() }
