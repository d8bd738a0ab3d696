data: {train: table.csv, label: kind, ignore: [id]}
hidden: [4]
batch_size: 8
epochs: 9
implementations: [scratch]
